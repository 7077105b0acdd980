-- Some levels deal a new board when one is cleared, as Arcade does.

---Has a modifier call `prepare` for the first board, and for each that follows a cleared one.
---@param prepare fun(game: Game)
---@param modifier Modifier
---@return Modifier
return function(prepare, modifier)
  local is_due, on_settle = false, modifier.on_settle

  ---@param game Game
  local function catch_up(game)
    if not is_due or game:count() == 0 then return end
    is_due = false
    prepare(game)
  end

  modifier.on_start = prepare

  -- The level's own `on_clear` has run by now.
  function modifier.on_clear(game)
    is_due = true
    catch_up(game)
  end

  -- A level may also deal later, after a question.
  function modifier.on_settle(game, match)
    catch_up(game)
    if on_settle then on_settle(game, match) end
  end

  return modifier
end
