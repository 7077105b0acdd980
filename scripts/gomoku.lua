-- Two players at one board. Black moves first.
---@type Level
return {
  game = "gomoku",
  name = { en = "Gomoku", zh = "五子棋" },
  description = {
    en = "Five or more in a row wins, in any direction. Black moves first.",
    zh = "黑棋先行，横、竖、斜任一方向先连成五子或以上者胜。",
  },
  size = 11,
  rule = "freestyle",
}
