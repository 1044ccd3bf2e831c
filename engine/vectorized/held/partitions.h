// Cuts an operator's input into partitions by the hash of its keys, so that rows with equal keys
// meet in one. A partition is small enough for memory, and for one thread to take by itself. So the
// same cut serves both spilling and many cores.
//
// The cut destroys the order of the rows, which qe promises. So each row takes along its position:
// a number that rises in input order. A partition is read in order of position. The operator's
// results for it then come out in order too, and order_restorer.h merges those of all partitions.
// For a GROUP BY:
//
//   input, with positions   b0 a1 c2 a3 b4 d5
//   partitions              [b0 c2 b4]   [a1 a3 d5]
//   their groups            [b0 c2]      [a1 d5]       each with the position of its first row
//   merged                  b0 a1 c2 d5                the order that one hash table would give
//
// A partition has two more arrays than its input: each row's hash, and then its position.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/held/page_writer.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/key_packer.h"
#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

// The last position that a row of this morsel can have.
int64_t LastPositionIn(size_t morsel);

class Partition {
 public:
  size_t rows() const;
  size_t bytes() const;
  // Whether its rows have more than one hash.
  bool is_divisible() const { return least_hash_ < greatest_hash_; }

  // Goes through the rows in order of position, at most `most_rows` at a time, for as long as
  // `visit` returns true. Each call has an arena scope of its own.
  void Read(size_t most_rows, Arena& arena, absl::FunctionRef<bool(const ArrayRows&)> visit) const;
  // Takes over the rows of another partition of the same input. It is then no longer divisible.
  void Absorb(Partition other);

 private:
  friend class Partitioner;

  // One for each thread that wrote. Within each, positions rise.
  std::vector<Pages> lanes_;
  uint32_t least_hash_ = UINT32_MAX;
  uint32_t greatest_hash_ = 0;
};

// The end of a pipeline that deals its rows to partitions.
class Partitioner {
 public:
  Partitioner(std::vector<Representation> arrays, size_t count, const Room& room, size_t threads);
  Partitioner(const Partitioner&) = delete;
  Partitioner& operator=(const Partitioner&) = delete;

  // How the partitions' arrays are held, the last two included.
  const std::vector<Representation>& arrays() const { return layout_.arrays; }
  // A worker's rows must come in order. `hashes` are those of HashesOf.
  void Add(const Task& task, std::span<const Vector> arrays, const uint32_t* hashes, size_t rows);
  std::vector<Partition> Finish() &&;

  // Cuts a partition into `count` smaller ones. Each `depth` deals the hashes in another way.
  static std::vector<Partition> Divide(const Partition& partition, size_t count, int depth,
                                       const Room& room, Arena& arena);

 private:
  struct Target {
    PageWriter writer;
    uint32_t least_hash = UINT32_MAX;
    uint32_t greatest_hash = 0;
  };
  struct Lane {
    std::vector<Target> targets;  // Empty until the worker has a row.
    int64_t next_position = 0;
  };

  // `arrays` include the last two.
  void Deal(Lane& lane, std::span<Vector> arrays, size_t rows, Arena& arena) const;

  PageLayout layout_;
  size_t count_;
  int depth_ = 0;
  std::vector<PerWorker<Lane>> lanes_;
};

inline const uint32_t* HashesOf(const KeyPacker& packer, std::span<const Vector> keys, size_t rows,
                                Arena& arena) {
  return packer.Hashes(packer.Pack(keys, rows, arena), arena);
}

// How many partitions to make of at most so many rows, for threads to share them.
size_t PartitionsFor(uint64_t most_rows, const Room& room);

// The partitions with the same hashes, one for each input of an operator.
using Share = std::vector<Partition>;

struct ShareTask {
  const Task& task;
  Threads threads;  // More than one only if there is no other share.
  size_t room;      // In bytes.
};

// Runs `work` on each share, as a morsel of `pipeline`. `inputs` has each input's partitions.
//
// The work is taken to need the bytes of the first input's partition, and `bytes_per_row` more for
// each of its rows. A share that needs more than there is room for is divided further. But one
// whose rows all have one hash cannot be, and `work` gets it as it is.
void ForEachShare(std::vector<std::vector<Partition>> inputs, size_t bytes_per_row,
                  Pipeline& pipeline, absl::FunctionRef<void(const ShareTask&, const Share&)> work);

}  // namespace qe::vectorized
