return require("sokoban")({
  name = { en = "Sokoban 5: Roundabout", zh = "推箱子 5：绕圈" },
  layout = [[
    # # # # # # #
    # @ . # # # #
    # . . $ . . #
    # o o # $ . #
    # # . . . . #
    # # # # # # #
  ]],
})
