---@type Level
return {
  name = { en = "Walled garden", zh = "围墙花园" },
  description = {
    en = "No line runs through a wall, and the centre is taken.",
    zh = "连线不能穿过石墙，天元也被占了。",
  },
  game = "gomoku",
  layout = [[
    # # . . . . # . . . . # #
    # . . . . . . . . . . . #
    . . . . . . . . . . . . .
    . . . # # . . . # # . . .
    . . . # . . . . . # . . .
    . . . . . . . . . . . . .
    # . . . . . # . . . . . #
    . . . . . . . . . . . . .
    . . . # . . . . . # . . .
    . . . # # . . . # # . . .
    . . . . . . . . . . . . .
    # . . . . . . . . . . . #
    # # . . . . # . . . . # #
  ]],
}
