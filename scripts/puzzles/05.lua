---@type Level
return {
  game = "gomoku",
  name = { en = "Three moves ahead", zh = "三步之内" },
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
    . . . . . . . O . . O
    . . . . . X . X . X .
    . . . . . O X X X . .
    . . . . . O . X . . .
    . . . . . O X . O . .
    . . . . . O O . . . .
    . . . . . X . . . . .
    . . . . . . . . X O .
    . . . . . . . . . . .
    . . . . . . . . O . .
  ]],
}
