def main() -> None:
    counts: dict[str, int] = {}
    for i in range(3000000):
        key = "pump" + str(i % 5003)
        if key in counts:
            counts[key] += i % 7
        else:
            counts[key] = 1
    print(len(counts) * counts["pump42"])


main()
