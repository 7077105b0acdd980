---@type Level
return {
  game = "gomoku",
  name = { en = "Closing the net", zh = "天罗地网" },
  description = {
    en = "Black to play and make five within 6 moves.",
    zh = "黑先，6 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 6,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . O . O . .
    . . . . . . . X . . .
    . . . . . . X O X . .
    . . . . . X . O . X .
    . . . . . X X O O . .
    . . . . . . . O . . .
    . . . . . . O X . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
