---@type Level
return {
  game = "gomoku",
  name = { en = "One good point", zh = "一子定局" },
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
    . . . . . . . . . . X
    . . . . . . . . . . O
    . . . . . . . . . . O
    . . . . . O X . O . O
    . . . X O X X X . . O
    . . . . X . X . . . X
    . . . O . X . . . . O
    . . . . . . O . . . .
  ]],
}
