---@type Level
return {
  game = "gomoku",
  name = { en = "String of pearls", zh = "连珠成串" },
  description = {
    en = "White to play and make five within 6 moves.",
    zh = "白先，6 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "white",
  move_limit = 6,
  opponent = 5,
  layout = [[
    . . . . . X . . . . .
    . . . . . . . . . . .
    . . X . . . . . . . .
    . . O . . . . . . . .
    . . O . . . X . . . .
    . . O X X . . . . . .
    . O . O X . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
