// The peers' tic-tac-toe: the same checks as ours, and both players vote before each new game.
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

export const EMPTY = ".........";

export const isOver = (cells) =>
  !cells.includes(".") || LINES.some(([a, b, c]) => cells[a] !== "." && cells[a] === cells[b] && cells[b] === cells[c]);

export const withMark = (cells, index, seat) => cells.slice(0, index) + "XO"[seat] + cells.slice(index + 1);

export function randomEmptyCell(cells) {
  const empty = [...cells].flatMap((holder, index) => (holder === "." ? [index] : []));
  return empty[Math.floor(Math.random() * empty.length)];
}
