// The serial port's interrupt: it acts on the special bytes, and gathers the rest into lines.
#pragma once
#include <stdint.h>

namespace lines {

constexpr uint8_t longest = 63;

enum Fault : uint8_t { sound, garbled, tooLong };

struct Line {
  char text[longest + 1];
  Fault fault;
  // A stop or a brake came after this line.
  volatile bool dropped, braked;
  // How many lines after this one found no room. Each is still owed a reply.
  uint16_t lost;
};

void begin();

bool waiting();

// current is the oldest line, which stays in place until it is finished.
Line &current();

// finish forgets the current line, and returns how many were lost after it.
uint16_t finish();

// drop marks every line received or begun. Interrupts must be off.
void drop();

}  // namespace lines
