---@type Level
return {
  game = "gomoku",
  name = { en = "The last word", zh = "一锤定音" },
  description = {
    en = "Black to play and make five within 8 moves.",
    zh = "黑先，8 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 8,
  opponent = 5,
  layout = [[
    . . . . . . . X . . .
    . . . O . . . . . . .
    . . . . . . . . . . .
    . . . . . X O O O . .
    . . . . O O X X . . .
    . . . . X . X O . . .
    . . . . . X . . . . .
    . . . . . . X . . . .
    . . . . . . . O . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
