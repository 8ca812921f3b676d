// The latch, the two watchdogs and the coil limit.
//
// While the latch is set, the stepper and the coil refuse to start. A command that is cut short
// therefore runs through its remaining stages at once, doing nothing, and needs no checks of its own.
#pragma once
#include "units.h"

namespace safety {

enum Latch : uint8_t { released, stopped, watchdog, coilLimit };

// Half as long again as the longest carry at 40 mm/s.
constexpr uint16_t coilLimitMS = 45000;

void begin();
Latch latch();
void release();

// setBusy says whether a command is running.
void setBusy(bool busy);

// rest sleeps until an interrupt, unless one has come since the last rest.
void rest();

// These are for interrupt handlers.
void trip(Latch cause);
void heartbeat();
void lineEnded();
void wake();

}  // namespace safety
