#pragma once

// Defines min and max as <windows.h> does under MSVC. MinGW's libstdc++ suppresses these macros.
#include <bits/stdc++.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
