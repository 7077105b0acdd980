---@type Level
return {
  game = "gomoku",
  name = { en = "The right order", zh = "次序井然" },
  description = {
    en = "Black to play and make five within 5 moves.",
    zh = "黑先，5 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 5,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . O . . . . . .
    . . . . X X O . . . .
    . . O . X . . . . . .
    . . . . . X . . . . .
    . . . . . . . . . . .
    O . . . . . . . . . .
  ]],
}
