---@type Modifier
return {
  modifier = "untimed",
  api = 3,
  name = { en = "Untimed", zh = "不限时" },
  description = { en = "Take as long as you like.", zh = "没有时间限制，慢慢来。" },

  -- `setup` edits the level's own table, before anything is dealt.
  setup = function(level)
    level.time_limit = nil
  end,
}
