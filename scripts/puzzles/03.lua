---@type Level
return {
  game = "gomoku",
  name = { en = "Keep the move", zh = "先手在握" },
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
    . . O . . . O . O . .
    . . . . . . X X . . .
    . . . . O O X . . . .
    . . . . . X X . . . .
    . . O X X X X O . . .
    . . . O X . O . . . .
    . . . O . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
