#include "operators/writing-operators.1.cpp"
