---@type Level
return {
  game = "gomoku",
  name = { en = "Thin ice", zh = "如履薄冰" },
  description = {
    en = "Black to play and make five within 5 moves. Renju: Black may not make a double three, a double four or an overline.",
    zh = "黑先，5 手之内连成五子。连珠规则：黑棋有三三、四四、长连禁手。",
  },
  size = 11,
  rule = "renju",
  to_move = "black",
  move_limit = 5,
  opponent = 5,
  layout = [[
    . . . . . . . O . . .
    . . . . . . X . . . .
    . . . . . . O . . . .
    . . . . . O X X . O .
    . . . . . X X . . . .
    . . . . . O . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
