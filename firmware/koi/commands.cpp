#include "commands.h"

#include <avr/pgmspace.h>
#include <string.h>
#include <util/atomic.h>

#include "coil.h"
#include "gantry.h"
#include "homing.h"
#include "lines.h"
#include "moves.h"
#include "path.h"
#include "profile.h"
#include "reply.h"
#include "safety.h"
#include "settings.h"
#include "stepper.h"
#include "words.h"

namespace commands {
namespace {

// As long as the stock firmware's.
constexpr uint8_t pulseMS = 15;

Error latchError() {
  switch (safety::latch()) {
    case safety::stopped:
      return PSTR("stopped");
    case safety::watchdog:
      return PSTR("watchdog");
    case safety::coilLimit:
      return PSTR("coil limit");
    default:
      return nullptr;
  }
}

Error ping() {
  reply::begin(PSTR("OK PONG"));
  return nullptr;
}

Error mag() {
  int32_t mode;
  if (!words::whole(mode) || words::more() || mode < 0 || mode > 2) return PSTR("mag 0|1|2");
  coil::drive(mode == 1 ? coil::attract : coil::repel, mode == 0 ? 0 : profile::fullDuty);
  reply::whole(mode);
  return mode == 0 ? nullptr : latchError();
}

Error pulse() {
  coil::drive(coil::repel, profile::fullDuty);
  stepper::pause(pulseMS);
  coil::off();
  return nullptr;
}

Error pos() {
  reply::point(gantry::position());
  return nullptr;
}

Error steps() {
  const stepper::Steps now = stepper::position();
  reply::whole(now.first);
  reply::whole(now.second);
  return nullptr;
}

Error state() {
  if (safety::latch() == safety::coilLimit) {
    reply::flashWord(PSTR("coil"));
  } else if (Error cause = latchError()) {
    reply::flashWord(cause);
  } else {
    reply::flashWord(homing::homed() ? PSTR("ready") : PSTR("unhomed"));
  }
  return nullptr;
}

Error clear() {
  path::clear();
  return nullptr;
}

Error resume() {
  // A stop that came after this line, however narrowly, must outlast it.
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (!lines::current().dropped) safety::release();
  }
  return clear();
}

// What a command needs before it may run.
enum Needs : uint8_t { nothing = 0, noArguments = 1, noLatch = 2, home = 4, toMove = noLatch | home };

struct Command {
  char verb[sizeof "KNIGHT"];
  uint8_t needs;
  // It finds "OK" and its verb in the reply, and adds the rest.
  Error (*run)();
};

const Command table[] PROGMEM = {
    {"PING", noArguments, ping},
    {"MOVE", toMove, moves::move},
    {"KNIGHT", toMove, moves::knight},
    {"BURY", toMove, moves::bury},
    {"GOTO", toMove, moves::goTo},
    {"MM", toMove, moves::mm},
    {"JOG", toMove, moves::jog},
    {"MAG", nothing, mag},
    {"PULSE", noArguments | noLatch, pulse},
    {"POS", noArguments, pos},
    {"HOME", noArguments | noLatch, homing::home},
    {"SPEED", nothing, settings::speed},
    {"POL", nothing, settings::pol},
    {"DWELL", nothing, settings::dwell},
    {"GRID", nothing, settings::grid},
    {"KICK", nothing, settings::kick},
    {"LEG", toMove, path::leg},
    {"RUN", toMove, path::run},
    {"CLEAR", noArguments, clear},
    {"RESUME", noArguments, resume},
    {"STATE", noArguments, state},
    {"STEPS", noArguments, steps},
    {"LIMITS", nothing, settings::limits},
    {"BOARD", nothing, settings::board},
};

bool find(const char *verb, Command &command) {
  for (const Command &entry : table) {
    if (strcmp_P(verb, entry.verb) == 0) return memcpy_P(&command, &entry, sizeof command);
  }
  return false;
}

void refuse(Error error, const char *verb = nullptr) {
  path::clear();
  reply::begin(PSTR("ERR"));
  reply::flashWord(error);
  if (verb) reply::word(verb);
}

void execute(lines::Line &line) {
  if (line.fault == lines::garbled) return refuse(PSTR("garbled"));
  if (line.fault == lines::tooLong) return refuse(PSTR("too long"));
  if (!words::open(line.text)) return refuse(PSTR("checksum"));

  const char *verb = strupr(words::next());
  Command command;
  if (!find(verb, command)) return refuse(PSTR("unknown"), verb);
  if (command.needs & noLatch && latchError()) return refuse(latchError());
  if (command.needs & home && !homing::homed()) return refuse(PSTR("not homed"));
  if (command.needs & noArguments && words::more()) return refuse(PSTR("usage"), verb);

  reply::begin(PSTR("OK"));
  reply::word(verb);
  if (Error error = command.run()) refuse(error);
}

}  // namespace

// Player Koi's host wants READY first, and takes the first word like r9 for the revision.
void greet() {
  reply::begin(PSTR("READY ChessBot-V1 r9 koi 1 " KOI_BUILD));
  reply::send();
}

void answer() {
  safety::setBusy(true);
  lines::Line &line = lines::current();
  if (!line.dropped) execute(line);
  if (line.dropped) refuse(latchError());
  reply::send();
  for (uint16_t lost = lines::finish(); lost > 0; lost--) {
    // A flood's replies can take longer than the chip's watchdog allows.
    safety::setBusy(true);
    refuse(PSTR("overflow"));
    reply::send();
  }
  safety::setBusy(false);
}

}  // namespace commands
