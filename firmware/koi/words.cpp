#include "words.h"

#include <ctype.h>
#include <string.h>
#include <util/crc16.h>

namespace words {
namespace {

constexpr uint8_t checksumDigits = 4;
// In thousandths, sums of such numbers stay well within 32 bits.
constexpr uint8_t mostWholeDigits = 5;

char *cursor;
bool checksumsUsed;

bool checksumMatches(const char *line, const char *star) {
  uint16_t crc = 0, given = 0;
  while (line < star) crc = _crc_xmodem_update(crc, *line++);
  if (strlen(star + 1) != checksumDigits) return false;
  for (const char *c = star + 1; *c; c++) {
    if (!isxdigit(*c)) return false;
    given = given << 4 | (isdigit(*c) ? *c - '0' : toupper(*c) - 'A' + 10);
  }
  return given == crc;
}

}  // namespace

bool open(char *line) {
  cursor = line;
  char *star = strchr(line, '*');
  if (!star) return !checksumsUsed;
  if (!checksumMatches(line, star)) return false;
  *star = '\0';
  checksumsUsed = true;
  return true;
}

bool more() {
  while (*cursor == ' ') cursor++;
  return *cursor;
}

char *next() {
  more();
  char *word = cursor;
  while (*cursor && *cursor != ' ') cursor++;
  if (*cursor) *cursor++ = '\0';
  return word;
}

bool number(int32_t &value) {
  const char *c = next();
  const bool negative = *c == '-';
  if (negative || *c == '+') c++;
  value = 0;
  if (!isdigit(*c)) return false;
  for (uint8_t digits = 0; isdigit(*c); c++) {
    if (++digits > mostWholeDigits) return false;
    value = value * 10 + (*c - '0') * one;
  }
  if (*c == '.') {
    if (!isdigit(*++c)) return false;
    for (uint8_t worth = one / 10; isdigit(*c); c++, worth /= 10) value += (*c - '0') * worth;
  }
  if (negative) value = -value;
  return !*c;
}

bool whole(int32_t &value) {
  if (!number(value) || value % one != 0) return false;
  value /= one;
  return true;
}

bool point(Point &value) { return number(value.x) && number(value.y); }

const char *squares(Square *out, uint8_t count) {
  const char *word = next();
  if (strlen(word) != 2U * count) return nullptr;
  for (const char *c = word; *c; c += 2) {
    if (c[0] < 'a' || c[0] > 'h' || c[1] < '1' || c[1] > '8') return nullptr;
    *out++ = {int8_t(c[0] - 'a'), int8_t(c[1] - '1')};
  }
  return word;
}

}  // namespace words
