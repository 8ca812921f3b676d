#include "homing.h"

#include <avr/pgmspace.h>

#include "coil.h"
#include "gantry.h"
#include "profile.h"
#include "safety.h"
#include "settings.h"
#include "stepper.h"

namespace homing {
namespace {

// Where a switch closes depends on how hard it is struck, so the touch that counts is a slow one.
constexpr MicronsPerSecond seekFeed = 40 * one, touchFeed = 10 * one;
constexpr Microns backOff = 10 * one;
// How far past where a switch must be the carriage goes before giving up on it.
constexpr Microns overrun = 10 * one;
// The drivers' current, and the pull-ups, settle in far less.
constexpr uint8_t wakeMS = 20;

enum Axis : uint8_t { x, y };

bool found = !profile::hasSwitches;

bool pressed(Axis axis) { return axis == x ? !pin::read(profile::switchX) : !pin::read(profile::switchY); }

// The switches are at the +X and -Y ends.
Point towardSwitch(Axis axis, Microns distance) { return axis == x ? Point{distance, 0} : Point{0, -distance}; }

bool approach(Axis axis, Microns atMost, MicronsPerSecond feed) {
  if (pressed(axis)) return true;
  stepper::zero();
  gantry::start(towardSwitch(axis, atMost), feed);
  // Every step wakes this loop, so it stops on the step that closes the switch.
  while (stepper::busy() && !pressed(axis)) safety::rest();
  const bool hit = stepper::busy() || pressed(axis);
  stepper::stop();
  return hit;
}

bool seek(Axis axis, Microns travel) {
  if (!approach(axis, travel + overrun, seekFeed)) return false;
  stepper::zero();
  gantry::travel(towardSwitch(axis, -backOff), seekFeed, false);
  // A switch that is still closed is stuck or shorted.
  return !pressed(axis) && approach(axis, backOff + overrun, touchFeed);
}

Error seekSwitches() {
  const settings::Geometry &g = settings::geometry;
  found = false;
  pin::pullUp(profile::switchX);
  pin::pullUp(profile::switchY);
  stepper::enable();
  stepper::pause(wakeMS);
  if (!seek(x, g.most.x - g.least.x)) return PSTR("switch x");
  if (!seek(y, g.most.y - g.least.y)) return PSTR("switch y");
  stepper::zero();
  found = safety::latch() == safety::released;
  return nullptr;
}

}  // namespace

bool homed() { return found; }

Error home() {
  coil::off();
  if (profile::hasSwitches) return seekSwitches();
  gantry::travel({0, 0}, settings::tuning.feed, false);
  return nullptr;
}

}  // namespace homing
