---@type Level
return {
  name = { en = "Blitz", zh = "快棋" },
  description = {
    en = "Each player has a minute, and gains two seconds with each stone.",
    zh = "每方一分钟，每落一子加两秒。",
  },
  game = "gomoku",
  size = 15,
  time_limit = 60,
  on_place = function(game) game:add_time(2) end,
}
