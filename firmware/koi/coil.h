// The electromagnet, on an H-bridge.
#pragma once
#include <stdint.h>

namespace coil {

enum Polarity : uint8_t { attract, repel };

void begin();

// drive caps the duty at the profile's, and does nothing while the latch is set.
void drive(Polarity polarity, uint8_t duty);

void off();
bool on();

}  // namespace coil
