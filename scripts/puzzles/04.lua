---@type Level
return {
  game = "gomoku",
  name = { en = "Crossroads", zh = "十字路口" },
  description = {
    en = "Black to play and make five within 3 moves.",
    zh = "黑先，3 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 3,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . O . . . .
    . . O . X X . . . . .
    . . O . X O O . . . .
    . . . X X . X O . . .
    . . X O O X X . . . .
    . O . . . . X . . . .
    . . . . . . . O . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
