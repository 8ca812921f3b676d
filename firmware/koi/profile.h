// What differs between the two builds. Build A is the default; define KOI_BUILD_B for the other.
#pragma once
#include "pin.h"

namespace profile {

#ifndef KOI_BUILD_B

#define KOI_BUILD "A"
constexpr uint8_t step1 = 2, direction1 = 5, step2 = 3, direction2 = 6, disable = 8;
constexpr int32_t stepsPerMM = 10;
// The first motor turns by X + ySign * Y, and the second by X - ySign * Y.
constexpr int8_t ySign = 1;
constexpr uint8_t fullDuty = 255;
constexpr bool hasSwitches = false;

#else

#define KOI_BUILD "B"
constexpr uint8_t step1 = 2, direction1 = 4, step2 = 7, direction2 = 8, disable = 12;
constexpr int32_t stepsPerMM = 20;
constexpr int8_t ySign = -1;
// Two thirds of the 7.5 V rail is the coil's 5 V.
constexpr uint8_t fullDuty = 170;
constexpr bool hasSwitches = true;

#endif

// The coil is on Timer 1's two outputs.
constexpr uint8_t attract = 9, repel = 10;
constexpr uint8_t switchX = pin::A0, switchY = pin::A1;
constexpr uint8_t led = 13;

}  // namespace profile
