---@type Level
return {
  game = "gomoku",
  name = { en = "Around the corner", zh = "峰回路转" },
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
    . . . O O . . O . . .
    . . O X X X X O . . .
    . . X O . X . . . . .
    . . . . X . X . . . .
    . . O . . . . . . . .
    . . . . O . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
