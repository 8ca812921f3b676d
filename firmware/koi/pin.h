// A pin of the Uno. With constant arguments each access is one instruction, so interrupts cannot tear it.
#pragma once
#include <avr/io.h>

#define INLINE inline __attribute__((always_inline))

namespace pin {

constexpr uint8_t A0 = 14, A1 = 15;

constexpr uint8_t mask(uint8_t pin) { return 1 << (pin < 8 ? pin : pin < A0 ? pin - 8 : pin - A0); }

INLINE void write(uint8_t pin, bool high) {
  volatile uint8_t &port = pin < 8 ? PORTD : pin < A0 ? PORTB : PORTC;
  if (high) {
    port |= mask(pin);
  } else {
    port &= ~mask(pin);
  }
}

// The level is set first, so that the pin never shows the other one.
INLINE void output(uint8_t pin, bool high) {
  write(pin, high);
  (pin < 8 ? DDRD : pin < A0 ? DDRB : DDRC) |= mask(pin);
}

INLINE void pullUp(uint8_t pin) { write(pin, true); }

INLINE bool read(uint8_t pin) { return (pin < 8 ? PIND : pin < A0 ? PINB : PINC) & mask(pin); }

}  // namespace pin
