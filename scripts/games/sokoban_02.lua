return require("sokoban")({
  name = { en = "Sokoban 2: Two pillars", zh = "推箱子 2：两根柱子" },
  layout = [[
    # # # # # # #
    # . $ . o . #
    # . # o # . #
    # . . . $ . #
    # # @ . . # #
    # # # # # # #
  ]],
})
