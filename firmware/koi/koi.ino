// koi's firmware for the Arduino Uno. ../README.md has the protocol and the wiring.
//
// Commands run one at a time in main, which sleeps whenever it waits. Three interrupts do the rest:
// the serial port's (lines.cpp), the step timer's (stepper.cpp) and a slow tick (safety.cpp).
#include <avr/interrupt.h>

#include "coil.h"
#include "commands.h"
#include "lines.h"
#include "safety.h"
#include "stepper.h"

// Having its own main keeps the Arduino core's timer set-up out of the sketch.
int main() {
  safety::begin();
  coil::begin();
  stepper::begin();
  lines::begin();
  sei();
  commands::greet();
  for (;;) {
    if (lines::waiting()) {
      commands::answer();
    } else {
      safety::rest();
    }
  }
}
