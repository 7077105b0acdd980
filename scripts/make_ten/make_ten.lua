-- `alike` decides which kinds match. Here each kind shows its own number.
---@type Level
return {
  api = 3,
  name = { en = "Make Ten", zh = "凑十" },
  description = {
    en = "Join two numbers that add up to ten.",
    zh = "连接两个加起来等于十的数字。",
  },
  rows = 6,
  cols = 8,
  tiles = 9,
  time_limit = 150,
  stars = { 2400, 3000, 3300 },
  backdrop = "shore",
  faces = { 1, 2, 3, 4, 5, 6, 7, 8, 9 },

  alike = function(a, b) return a + b == 10 end,

  on_match = function(game, match)
    game:message(match.kind .. " + " .. match.other_kind .. " = 10")
  end,

  on_win = function(game)
    game:add_score(10 * math.floor(game:time_left() or 0))
  end,
}
