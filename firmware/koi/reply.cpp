#include "reply.h"

#include <avr/pgmspace.h>
#include <stdlib.h>
#include <string.h>

#include "lines.h"

namespace reply {
namespace {

// The longest reply names an unknown verb that filled its line.
char buffer[sizeof "ERR unknown " + lines::longest];

void append(const char *text) { strlcat(buffer, text, sizeof buffer); }

void appendDigits(int32_t value) {
  char digits[sizeof "-2147483648"];
  append(ltoa(value, digits, 10));
}

void put(char c) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = c;
}

}  // namespace

void begin(const char *text) { strlcpy_P(buffer, text, sizeof buffer); }

void word(const char *text) {
  append(" ");
  append(text);
}

void flashWord(const char *text) {
  append(" ");
  strlcat_P(buffer, text, sizeof buffer);
}

void whole(int32_t value) {
  append(" ");
  appendDigits(value);
}

void decimal(int32_t thousandths) {
  const int32_t tenths = divideRounding(thousandths, one / 10);
  append(tenths < 0 ? " -" : " ");
  appendDigits(magnitude(tenths) / 10);
  append(".");
  appendDigits(magnitude(tenths) % 10);
}

void point(Point value) {
  decimal(value.x);
  decimal(value.y);
}

void send() {
  for (const char *c = buffer; *c; c++) put(*c);
  put('\r');
  put('\n');
}

}  // namespace reply
