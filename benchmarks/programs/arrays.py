def main() -> None:
    total = 0
    seed = 1
    for _ in range(150):
        ordered = []
        for i in range(500):
            seed = (seed * 1021 + 7) % 65521
            ordered.append(seed)
            j = i
            while j > 0 and ordered[j - 1] > seed:
                ordered[j] = ordered[j - 1]
                j -= 1
            ordered[j] = seed
        total += ordered[249]
    print(total)


main()
