-- Unless a seed is given, the game plays this level on today's date in UTC, as in 20310309.
---@type Level
return {
  name = { en = "Daily board", zh = "每日一局" },
  description = {
    en = "The same board for everyone today. The faster you clear it, the more you score.",
    zh = "今天所有人都是同一局。清得越快，得分越高。",
  },
  rows = 8,
  cols = 12,
  tiles = 24,
  time_limit = 360,
  shuffles = 3,
  stars = { 4800, 6000, 6900 },
  on_win = function(game)
    game:add_score(10 * math.floor(game:time_left() or 0))
  end,
}
