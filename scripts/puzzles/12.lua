---@type Level
return {
  game = "gomoku",
  name = { en = "Leave a door open", zh = "网开一面" },
  description = {
    en = "White to play and make five within 4 moves. Caro: exactly five wins, unless it is blocked at both ends.",
    zh = "白先，4 手之内连成五子。Caro 规则：恰好五连为胜，两端都被堵住则不算。",
  },
  size = 11,
  rule = "caro",
  to_move = "white",
  move_limit = 4,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . X . . . . .
    . . O X O O . . . . .
    . . . . . O . . . . .
    . . X . . O O . . . .
    . . X . . . . X . . .
    . . X . . . O . . . .
    . . X . . X . . . . .
    . . O . X . . . . . .
    . . . . . . . . . . .
  ]],
}
