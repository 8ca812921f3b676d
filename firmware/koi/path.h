// Legs run one after another, gripping and setting down where a carry begins and ends.
#pragma once
#include "units.h"

namespace path {

// A leg's power is a percentage, or this for empty travel.
constexpr int8_t empty = -1;

struct Leg {
  Point to;
  MicronsPerSecond feed;
  int8_t power;
};

// follow checks all the legs before it moves. If it is braked, it says so in the reply.
Error follow(const Leg *legs, uint8_t count);

// The host's own path, and the commands LEG and RUN.
void clear();
Error leg();
Error run();

}  // namespace path
