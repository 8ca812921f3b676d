// Numbers on the wire have three decimals, and are kept as whole thousandths.
#pragma once
#include <stdint.h>

constexpr int32_t one = 1000;

typedef int32_t Microns;
typedef int32_t MicronsPerSecond;

struct Point {
  Microns x, y;
};

// An Error is the text after "ERR ", in flash, or nullptr for none.
typedef const char *Error;

constexpr int32_t magnitude(int32_t n) { return n < 0 ? -n : n; }

// Halves go away from zero.
constexpr int32_t divideRounding(int32_t n, int32_t by) { return (n + (n < 0 ? -by : by) / 2) / by; }
