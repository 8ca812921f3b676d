// Reads a line word by word. Each reader takes one whole word, and fails if it is anything else.
#pragma once
#include "units.h"

namespace words {

struct Square {
  int8_t file, rank;
};

// open checks the line's checksum and cuts it off. Once a line has had a good one, every line needs one.
bool open(char *line);

bool more();

// next is empty at the end of the line.
char *next();

// number is in thousandths.
bool number(int32_t &value);
bool whole(int32_t &value);
bool point(Point &value);

// squares reads a word that names so many squares, such as e2e4, and returns it, or nullptr.
const char *squares(Square *out, uint8_t count);

}  // namespace words
