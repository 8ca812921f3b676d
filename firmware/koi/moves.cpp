#include "moves.h"

#include <avr/pgmspace.h>

#include "coil.h"
#include "gantry.h"
#include "path.h"
#include "reply.h"
#include "settings.h"
#include "words.h"

namespace moves {
namespace {

using settings::geometry;
using settings::tuning;
using words::Square;

constexpr int8_t lastLine = 7, middle = 4;

// at is a square's centre, shifted by so many half squares.
Point at(Square s, int8_t right = 0, int8_t up = 0) {
  return {geometry.a1.x + (2 * s.file + right) * geometry.pitch / 2, geometry.a1.y + (2 * s.rank + up) * geometry.pitch / 2};
}

path::Leg fetch(Point p) { return {p, tuning.feed, path::empty}; }
path::Leg carry(Point p) { return {p, tuning.feed, 100}; }
path::Leg alongGrid(Point p) { return {p, tuning.feed, int8_t(tuning.gridPercent)}; }

template <uint8_t count>
Error follow(const path::Leg (&legs)[count]) {
  return path::follow(legs, count);
}

Error readPly(Square (&ply)[2]) {
  const char *word = words::squares(ply, 2);
  if (!word || words::more()) return PSTR("bad ply");
  reply::word(word);
  return nullptr;
}

// sideToward is the side of a file or rank on which a point lies. When it lies on it, either would do.
int8_t sideToward(Microns point, Microns centre, int8_t line) {
  if (point != centre) return point > centre ? 1 : -1;
  return line < lastLine ? 1 : -1;
}

// travel leaves the coil alone, and replies with the square's name, if it has one, or else the position.
Error travel(Point to, const char *square = nullptr) {
  if (Error error = gantry::checkReach(to)) return error;
  const bool arrived = gantry::travel(to, tuning.feed, !coil::on());
  if (!arrived) reply::begin(PSTR("OK BRAKED"));
  if (arrived && square) {
    reply::word(square);
  } else {
    reply::point(gantry::position());
  }
  return nullptr;
}

}  // namespace

Error move() {
  Square ply[2];
  if (Error error = readPly(ply)) return error;
  return follow({fetch(at(ply[0])), carry(at(ply[1]))});
}

Error knight() {
  Square ply[2];
  if (Error error = readPly(ply)) return error;
  const Square from = ply[0], to = ply[1];
  const bool sideways = magnitude(to.file - from.file) < magnitude(to.rank - from.rank);
  const int8_t start = sideways ? from.file : from.rank, end = sideways ? to.file : to.rank;
  // Half squares from each end to the gridline. Along a rank or file both ends are on the same side of it.
  const int8_t out = (start == end ? start < middle : start < end) ? 1 : -1;
  const int8_t in = start == end ? out : -out;
  return follow({fetch(at(from)), carry(sideways ? at(from, out, 0) : at(from, 0, out)),
                 alongGrid(sideways ? at(to, in, 0) : at(to, 0, in)), carry(at(to))});
}

Error bury() {
  Square from;
  Point slot;
  const char *name = words::squares(&from, 1);
  if (!name || !words::point(slot) || words::more()) return PSTR("usage BURY <square> <x> <y>");
  reply::word(name);

  const Point low = at({0, 0}, -1, -1), high = at({lastLine, lastLine}, 1, 1), centre = at(from);
  const bool pastRanks = slot.y < low.y || slot.y > high.y, pastFiles = slot.x < low.x || slot.x > high.x;
  if (pastRanks == pastFiles) return PSTR("out of range");

  Point aside, edge, mouth;
  if (pastRanks) {
    aside = at(from, sideToward(slot.x, centre.x, from.file), 0);
    edge = {aside.x, slot.y < low.y ? low.y : high.y};
    mouth = {slot.x, edge.y};
  } else {
    aside = at(from, 0, sideToward(slot.y, centre.y, from.rank));
    edge = {slot.x < low.x ? low.x : high.x, aside.y};
    mouth = {edge.x, slot.y};
  }
  return follow({fetch(centre), carry(aside), alongGrid(edge), alongGrid(mouth), carry(slot)});
}

Error goTo() {
  Square square;
  const char *name = words::squares(&square, 1);
  if (!name || words::more()) return PSTR("bad square");
  return travel(at(square), name);
}

Error mm() {
  Point to;
  if (!words::point(to) || words::more()) return PSTR("usage MM <x> <y>");
  return travel(to);
}

Error jog() {
  Point by;
  if (!words::point(by) || words::more()) return PSTR("usage JOG <dx> <dy>");
  const Point from = gantry::nearestStep();
  return travel({from.x + by.x, from.y + by.y});
}

}  // namespace moves
