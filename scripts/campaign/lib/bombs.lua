-- Bombs are lit on tiles as the game goes on. Matching such a tile in time earns points; otherwise
-- it costs time. A blast leaves the board alone, so every deal can still be cleared.
local hooks = require("hooks")

local REWARD, BLAST_SECONDS = 200, 8

---@class Bombs
---@field count integer how many are lit in all
---@field every integer seconds from one to the next
---@field fuse integer seconds to match each

---Adds bombs to a level.
---@param bombs Bombs
---@param level Level
---@return Level
return function(bombs, level)
  ---@type { id: integer, left: integer }[]
  local burning = {}
  local unlit, next_at = bombs.count, 1

  ---Only on a tile that can go at this moment, so that each bomb can be put out.
  ---@param game Game
  local function light(game)
    local moves = game:legal_moves()
    local tile = #moves > 0 and game:tile(moves[game:random(1, #moves)][game:random(1, 2)])
    if not tile or tile.badge then return end
    burning[#burning + 1] = { id = tile.id, left = bombs.fuse }
    game:set_badge(tile, "bomb " .. bombs.fuse)
    unlit, next_at = unlit - 1, game:time() + bombs.every
  end

  ---@param game Game
  ---@param seconds integer how far the fuses burn down
  local function tend(game, seconds)
    for index = #burning, 1, -1 do
      local bomb = burning[index]
      local tile = game:find(bomb.id)
      bomb.left = bomb.left - seconds
      if not tile then
        game:add_score(REWARD)
        game:message({ en = "Defused! +" .. REWARD, zh = "拆弹成功！+" .. REWARD })
        game:sound("star")
      elseif bomb.left == 0 then
        game:add_time(-BLAST_SECONDS)
        game:float(tile, { en = "-" .. BLAST_SECONDS .. " s", zh = "-" .. BLAST_SECONDS .. " 秒" })
        game:message({ en = "Boom! " .. BLAST_SECONDS .. " seconds lost.", zh = "轰！损失 " .. BLAST_SECONDS .. " 秒。" })
        game:sound("explode")
      end
      if tile then game:set_badge(tile, bomb.left > 0 and "bomb " .. bomb.left or nil) end
      if not tile or bomb.left == 0 then table.remove(burning, index) end
    end
    game:set_counter({ en = "Bombs", zh = "炸弹" }, unlit + #burning)
  end

  hooks.add(level, "on_start", function(game) tend(game, 0) end)
  hooks.after_removal(level, function(game) tend(game, 0) end)
  hooks.add(level, "on_second", function(game)
    tend(game, 1)
    if unlit > 0 and game:time() >= next_at then light(game) end
  end)
  return level
end
