---@type Level
return {
  game = "gomoku",
  name = { en = "No time to breathe", zh = "步步紧逼" },
  description = {
    en = "Black to play and make five within 4 moves.",
    zh = "黑先，4 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 4,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . X . . . . . . . . .
    . . O . X X . . . . .
    . . . . O X O . . . .
    . . O X . X X . . . .
    O . . X X O . O . . .
    . . O . . O . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
