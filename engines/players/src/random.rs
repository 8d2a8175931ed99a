use crate::{Choice, Factory, Fault, Kind, Player, Request};

pub(crate) fn kind() -> Kind {
    Kind::new("random", "Any legal move, uniformly", |_| Ok(Factory::new(|| Ok(Box::new(Random)))))
}

/// Takes one draw for each move, as [`Playouts`](flankbench_board::Playouts) does.
struct Random;

impl Player for Random {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let square = request.luck.legal_move(request.game);
        square.map(Choice::new).ok_or_else(Fault::game_over)
    }
}
