return { name = { en = "Daily board", zh = "每日一局" }, rows = 8, cols = 12, tiles = 24 }
