return require("sokoban")({
  name = { en = "Sokoban 10: Stairs", zh = "推箱子 10：楼梯" },
  layout = [[
    # # # # # # # #
    # # . . # # # #
    # # . o . . o #
    # . . # o # $ #
    # . # . $ . . #
    # . @ $ . # . #
    # # # . . . . #
    # # # # # # # #
  ]],
})
