return require("sokoban")({
  name = { en = "Sokoban 11: Back yard", zh = "推箱子 11：后院" },
  layout = [[
    # # # # # # # # #
    # # . . . # # # #
    # # . # o $ . . #
    # . $ . . # # . #
    # @ . # $ . . . #
    # # # . o $ # o #
    # # # # o . . . #
    # # # # # # # # #
  ]],
})
