#pragma once

// Brings back the macros of <windows.h> that libstdc++ removes and Microsoft's library leaves.
#include <bits/stdc++.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
