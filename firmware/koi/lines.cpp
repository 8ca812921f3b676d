#include "lines.h"

#include <util/atomic.h>

#include "safety.h"

namespace lines {
namespace {

constexpr uint32_t baud = 115200;
constexpr uint8_t stopByte = '!', brakeByte = '~', heartbeatByte = 0x05;

// A host waits for each reply, so this is only slack for text pasted into a console.
constexpr uint8_t slots = 4;
Line queue[slots];
uint8_t oldest;
volatile uint8_t queued;

Line incoming;
uint8_t length;
bool hasWord;

Line &slot(uint8_t index) { return queue[uint8_t(oldest + index) % slots]; }

void spoil(Fault fault) {
  if (incoming.fault == sound) incoming.fault = fault;
}

bool begun() { return hasWord || incoming.fault != sound; }

void append(uint8_t byte) {
  if (byte < ' ' || byte > '~') return spoil(garbled);
  if (length == longest) return spoil(tooLong);
  incoming.text[length++] = byte;
  if (byte != ' ') hasWord = true;
}

void endLine() {
  safety::lineEnded();
  if (begun() && queued < slots) {
    incoming.text[length] = '\0';
    slot(queued++) = incoming;
  } else if (begun()) {
    slot(slots - 1).lost++;
  }
  length = 0;
  hasWord = false;
  incoming.fault = sound;
  incoming.dropped = false;
}

inline void receive(uint8_t byte, bool damaged) {
  if (byte == stopByte) safety::trip(safety::stopped);
  if (damaged) spoil(garbled);
  switch (byte) {
    case stopByte:
      break;
    case brakeByte:
      if (queued > 0) slot(queued - 1).braked = true;
      break;
    case heartbeatByte:
      if (!damaged) safety::heartbeat();
      break;
    case '\r':
    case '\n':
      endLine();
      break;
    default:
      append(byte);
  }
}

}  // namespace

void begin() {
  // Double speed comes within 2.1% of the baud rate, as the Arduino core sets it.
  UCSR0A = _BV(U2X0);
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UBRR0 = (F_CPU / 8 + baud / 2) / baud - 1;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

bool waiting() {
  bool any = false;
  // The block is also a barrier, so that the line is not read before it is whole.
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { any = queued > 0; }
  return any;
}

Line &current() { return queue[oldest]; }

uint16_t finish() {
  uint16_t lost = 0;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    lost = current().lost;
    oldest = (oldest + 1) % slots;
    queued--;
  }
  return lost;
}

void drop() {
  for (Line &line : queue) line.dropped = true;
  if (begun()) incoming.dropped = true;
}

}  // namespace lines

ISR(USART_RX_vect) {
  // The status describes the byte in UDR0, so it is read first.
  const bool damaged = UCSR0A & (_BV(FE0) | _BV(DOR0));
  lines::receive(UDR0, damaged);
  safety::wake();
}
