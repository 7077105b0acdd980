---@type Level
return {
  game = "gomoku",
  name = { en = "Drumbeat", zh = "一鼓作气" },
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
    . . . . . X X X O . O
    . . . . . X . X . X .
    . . . . . O O O X . .
    . . . . . X O X . O .
    . . . O O X X . O . .
    . . . . X O O O . . .
    . . O . X X X O . . .
    . . . . . . X O . . .
    . . . . . . . X . . .
    . . . . . . . . O . .
  ]],
}
