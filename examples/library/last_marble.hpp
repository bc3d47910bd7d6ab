#pragma once

/// A bag holds red and blue marbles, of which some are removed unseen. Two players then take turns to
/// draw one, two or three, until the bag is empty. Whoever drew the last red marble loses.
class LastMarble {
public:
    /// The first player's chance under best play, to within 1e-9.
    /// Throws `std::invalid_argument` unless `0 <= removed < red` and `blue >= 0`.
    [[nodiscard]] double winningChance(int red, int blue, int removed) const;
};
