const pieces: Record<string, string> = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight" };
const suffixes: Record<string, string> = { "+": "check", "#": "checkmate" };
const scores: Record<string, string> = { "1-0": "a win for White", "0-1": "a win for Black", "1/2-1/2": "a draw" };

/** A move in algebraic notation, of which a bare square is one. */
const move = /\b([KQRBN])?([a-h]?[1-8]?)(x)?([a-h][1-8])(?:=([QRBN]))?\b([+#])?/g;

/** Rewrites the notation in a line for a synthesiser. Squares go in capitals, or "a4" is read as "uh four". */
export function pronounce(line: string): string {
  const words = (...all: (string | undefined)[]) => all.filter(Boolean).join(" ");
  return line
    .replace(move, (_, piece, from, takes, to, made, suffix) => {
      // A lone letter is quoted for the same reason.
      const origin = /^[a-h]$/.test(from) ? `"${from}"` : from;
      const promotion = made && `promoting to a ${pieces[made]}`;
      return words(
        pieces[piece],
        origin.toUpperCase(),
        takes && "takes",
        to.toUpperCase(),
        promotion,
        suffixes[suffix],
      );
    })
    .replace(/\bO-O(-O)?\b([+#])?/g, (_, long, suffix) => words(long ? "long" : "short", "castling", suffixes[suffix]))
    .replace(/\b(1-0|0-1|1\/2-1\/2)\b/g, (score) => scores[score] ?? score);
}
