// What the host can set. It lives in RAM, so a reset brings back the defaults.
#pragma once
#include "coil.h"
#include "units.h"

namespace settings {

constexpr MicronsPerSecond slowest = 1 * one, fastest = 100 * one;

struct Tuning {
  MicronsPerSecond feed;
  coil::Polarity hold;
  uint16_t gripMS, settleMS;
  uint8_t gridPercent, kickDuty, kickMS;
};

struct Geometry {
  Point least, most;
  Point a1;
  Microns pitch;
};

extern Tuning tuning;
extern Geometry geometry;

// The commands of the same names.
Error speed();
Error pol();
Error dwell();
Error grid();
Error kick();
Error limits();
Error board();

Error checkFeed(MicronsPerSecond feed);

}  // namespace settings
