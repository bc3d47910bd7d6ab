// whowins-mpi: the same command line, whose team is MPI's world. Any failure of MPI itself ends every rank.
#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <vector>

#include "cli/program.hpp"
#include "cli/terminal.hpp"

namespace whowins::cli {
namespace {

class World final : public Team {
public:
    World() {
        int granted = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
        MPI_Comm_rank(MPI_COMM_WORLD, &number_);
    }
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() override { MPI_Finalize(); }

    [[nodiscard]] std::size_t size() const override { return size_; }
    [[nodiscard]] std::size_t number() const override { return number_; }

    // The sizes go first. Each parcel then goes from where it lies, in pieces that MPI can count.
    Strings trade(Strings parcels) override {
        std::vector<std::uint64_t> sizes;
        for (const std::string& parcel : parcels) sizes.push_back(parcel.size());
        MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
        Strings received(size());
        received[number()] = std::move(parcels[number()]);
        std::vector<MPI_Request> transfers;
        const auto start = [&](const auto& transfer, std::string& parcel, int other) {
            for (std::size_t done = 0; done < parcel.size(); done += INT_MAX) {
                transfer(&parcel[done],
                         static_cast<int>(std::min<std::size_t>(parcel.size() - done, INT_MAX)), MPI_BYTE,
                         other, 0, MPI_COMM_WORLD, &transfers.emplace_back());
            }
        };
        for (int other = 0; other < size_; ++other) {
            if (other == number_) continue;
            received[other].resize(sizes[other]);
            start(MPI_Irecv, received[other], other);
            start(MPI_Isend, parcels[other], other);
            sent_ += parcels[other].size();
        }
        MPI_Waitall(static_cast<int>(transfers.size()), transfers.data(), MPI_STATUSES_IGNORE);
        return received;
    }

    /// Every rank must ask.
    [[nodiscard]] std::uint64_t bytes_sent_by_all() const {
        std::uint64_t total = 0;
        MPI_Allreduce(&sent_, &total, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
        return total;
    }

private:
    int size_ = 1;
    int number_ = 0;
    std::uint64_t sent_ = 0;
};

int run_in_world(const Strings& arguments) {
    World world;
    const int status = run(arguments, &world);
    const std::uint64_t sent = world.bytes_sent_by_all();
    if (world.leads() && status == 0 && std::ranges::count(arguments, "--profile") > 0)
        remark("note",
               fmt::format("{} sent {} bytes in all", counted(world.size(), "rank"), with_commas(sent)));
    return status;
}

}  // namespace
}  // namespace whowins::cli

int main(int count, char** words) { return whowins::cli::run_in_world({words + 1, words + count}); }
