local SECONDS_A_PAIR, POINTS_A_SECOND = 2, 10

---@type Modifier
return {
  modifier = "time_bonus",
  api = 3,
  game = "link",
  name = { en = "Time bonus", zh = "时间奖励" },
  description = {
    en = "Each pair adds 2 seconds, and each second left at the end is worth 10 points.",
    zh = "每消一对加 2 秒；过关时每剩 1 秒得 10 分。",
  },

  on_match = function(game)
    game:add_time(SECONDS_A_PAIR)
  end,

  on_win = function(game)
    -- An untimed game has no time left to count: `time_left` is nil.
    game:add_score(math.floor(game:time_left() or 0) * POINTS_A_SECOND)
  end,
}
