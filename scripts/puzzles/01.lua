---@type Level
return {
  game = "gomoku",
  name = { en = "First strike", zh = "初露锋芒" },
  description = {
    en = "Black to play and make five within 2 moves.",
    zh = "黑先，2 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 2,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . O O O . . . . . . .
    . . X . O . . . . . .
    . X X X . . . . . . .
    . . X X X O . . . . .
    . . . X . . . . . . .
    . . . . O . . . . . .
    X O O O O X . . . . .
  ]],
}
