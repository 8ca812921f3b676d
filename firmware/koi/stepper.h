// Step pulses for two motors along a straight line, with ramps, from a timer's interrupt.
#pragma once
#include "units.h"

namespace stepper {

struct Steps {
  int32_t first, second;
};

void begin();
void enable();

Steps position();
void zero();

// start sets off from rest and returns at once. It does nothing while the latch is set.
// Neither motor may have more than 65,535 steps to go.
void start(Steps by, MicronsPerSecond feed);
bool busy();

// brake ramps down on the same line. stop sends no further pulse.
void brake();
void stop();

// pause returns after a time, or as soon as the latch is set.
void pause(uint16_t ms);

// cruiseUS is the time between steps at a feed.
uint32_t cruiseUS(MicronsPerSecond feed);

}  // namespace stepper
