def main() -> None:
    total = 0
    for i in range(1000000):
        name = "dist_1:crate/board" + str(i % 16) + "/channel" + str(i) + ".actual"
        device = name[name.find(":") + 1 :]
        device = device.replace("board", "b")
        parts = device.split("/")
        total += len(parts[2].upper()) + len(parts[1])
    print(total)


main()
