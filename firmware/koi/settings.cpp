#include "settings.h"

#include <avr/pgmspace.h>

#include "gantry.h"
#include "path.h"
#include "reply.h"
#include "words.h"

namespace settings {

// The values proven on the real rig, and its V2 board.
Tuning tuning = {40 * one, coil::attract, 1000, 1000, 100, 110, 20};
Geometry geometry = {{-480 * one, 0}, {0, 470 * one}, {-415 * one, 60 * one}, 50 * one};

namespace {

// A panel that fits on a table, which also keeps a leg's steps within 16 bits.
constexpr Microns longestAxis = 1000 * one;
// From a pocket set to more than any tournament's.
constexpr Microns leastPitch = 20 * one, mostPitch = 80 * one;

bool within(int32_t n, int32_t least, int32_t most) { return n >= least && n <= most; }

bool goodAxis(Microns least, Microns most) { return within(0, least, most) && most - least <= longestAxis; }

}  // namespace

Error checkFeed(MicronsPerSecond feed) { return within(feed, slowest, fastest) ? nullptr : PSTR("speed 1-100"); }

Error speed() {
  MicronsPerSecond feed;
  if (!words::number(feed) || words::more()) feed = 0;
  if (Error error = checkFeed(feed)) return error;
  tuning.feed = feed;
  reply::decimal(feed);
  return nullptr;
}

Error pol() {
  if (words::more()) {
    int32_t repel;
    if (!words::whole(repel) || words::more() || !within(repel, 0, 1)) return PSTR("pol 0|1");
    tuning.hold = repel ? coil::repel : coil::attract;
  }
  reply::whole(tuning.hold == coil::repel);
  return nullptr;
}

Error dwell() {
  if (words::more()) {
    int32_t grip, settle;
    if (!words::whole(grip) || !words::whole(settle) || words::more()) return PSTR("usage DWELL <grip_ms> <settle_ms>");
    if (!within(grip, 0, 2000) || !within(settle, 0, 2000)) return PSTR("dwell 0-2000");
    tuning.gripMS = grip;
    tuning.settleMS = settle;
  }
  reply::whole(tuning.gripMS);
  reply::whole(tuning.settleMS);
  return nullptr;
}

Error grid() {
  if (words::more()) {
    int32_t percent;
    if (!words::whole(percent) || words::more() || !within(percent, 0, 100)) return PSTR("grid 0-100");
    tuning.gridPercent = percent;
  }
  reply::whole(tuning.gridPercent);
  return nullptr;
}

Error kick() {
  if (words::more()) {
    int32_t duty, ms;
    if (!words::whole(duty) || !words::whole(ms) || words::more()) return PSTR("usage KICK <duty> <ms>");
    if (!within(duty, 0, 255) || !within(ms, 0, 200)) return PSTR("kick 0-255 0-200");
    tuning.kickDuty = duty;
    tuning.kickMS = ms;
  }
  reply::whole(tuning.kickDuty);
  reply::whole(tuning.kickMS);
  return nullptr;
}

Error limits() {
  if (words::more()) {
    Point least, most;
    if (!words::point(least) || !words::point(most) || words::more()) return PSTR("usage LIMITS <x0> <y0> <x1> <y1>");
    if (!goodAxis(least.x, most.x) || !goodAxis(least.y, most.y) || !gantry::inside(gantry::nearestStep(), least, most)) {
      return PSTR("bad limits");
    }
    geometry.least = least;
    geometry.most = most;
    path::clear();
  }
  reply::point(geometry.least);
  reply::point(geometry.most);
  return nullptr;
}

Error board() {
  if (words::more()) {
    Point a1;
    Microns pitch;
    if (!words::point(a1) || !words::number(pitch) || words::more()) return PSTR("usage BOARD <x> <y> <pitch>");
    if (magnitude(a1.x) > longestAxis || magnitude(a1.y) > longestAxis || !within(pitch, leastPitch, mostPitch)) {
      return PSTR("bad board");
    }
    geometry.a1 = a1;
    geometry.pitch = pitch;
  }
  reply::point(geometry.a1);
  reply::decimal(geometry.pitch);
  return nullptr;
}

}  // namespace settings
