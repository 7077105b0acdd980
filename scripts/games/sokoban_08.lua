return require("sokoban")({
  name = { en = "Sokoban 8: Loading bay", zh = "推箱子 8：装货区" },
  layout = [[
    # # # # # # # # #
    # # # # @ . . # #
    # . . # . # $ # #
    # . . $ $ . o o #
    # . $ # . o o . #
    # # . . . # # # #
    # # # # # # # # #
  ]],
})
