// Decodes loads and stores, and makes their addresses. The same adder serves ADIW, SBIW and MOVW.
`default_nettype none

module avr_addresses #(
    parameter TRIMMED = 0  // the core's
) (
    input  wire [15:0] i_instruction,
    input  wire        i_first,      // the instruction's first step
    input  wire        i_push,       // of a return address
    input  wire        i_pop,
    input  wire [15:0] i_next_word,
    output wire [ 3:0] o_pair_index,
    input  wire [15:0] i_pair,
    input  wire [15:0] i_stack_pointer,
    output wire        o_load,       // into Rd
    output wire        o_store,      // of Rd
    output wire        o_load_rom,   // LPM's byte is on the bus
    output wire [15:0] o_address,
    output wire [15:0] o_sum,
    output wire        o_moves_pointer,
    output wire        o_moves_stack,
    output wire        o_moves_bank  // ELPM steps Z past 64 KB
);
    wire [15:0] op = i_instruction;

    wire displaced = op[15:14] == 2'b10 && !op[12];  // LDD, STD
    wire transfer = op[15:10] == 6'b1001_00;
    wire direct = transfer && op[3:0] == 4'b0000;
    wire stack = transfer && op[3:0] == 4'b1111;
    wire rom = transfer && op[3:2] == 2'b01;
    wire immediate = op[15:9] == 7'b1001_011;  // ADIW, SBIW
    wire accesses = displaced || transfer && !rom && direct != i_first;
    assign o_load = accesses && !op[9];
    assign o_store = accesses && op[9];
    assign o_load_rom = !i_first && (rom || op[15:5] == 11'b1001_0101_110 && op[3:0] == 4'b1000);

    // The pair that holds Rr (first for MOVW and for MULS to FMULSU), or else the pointer.
    assign o_pair_index = (TRIMMED < 2 ? op[15:10] == 6'b0000_00 : 1'b0) ?
            ((TRIMMED < 1 ? !op[9] : 1'b0) ? op[3:0] : {1'b1, op[3] && !op[8], op[2:1]}) :
        !op[15] || op[12:10] == 3'b111 ? {op[9], op[3:1]} :
        displaced ? {3'b111, !op[3]} :
        immediate ? {2'b11, op[5:4]} :
        transfer && op[3] ? {2'b11, !op[2], op[2]} : 4'b1111;

    wire pushes = i_push || stack && op[9];
    wire pops = i_pop || stack && !op[9];
    wire ascends = transfer && op[0] && !stack;
    wire descends = transfer && op[1:0] == 2'b10 && !rom;
    wire negative = pushes || descends || immediate && op[8];
    wire [5:0] distance = displaced ? {op[13], op[11:10], op[2:0]} :
        immediate ? {op[7:6], op[3:0]} : 6'd0;
    wire [15:0] base = o_moves_stack ? i_stack_pointer : i_pair;
    wire carry_in = pops || ascends || immediate && op[8];
    assign o_sum = base + ({10'd0, distance} ^ {16{negative}}) + {15'd0, carry_in};

    assign o_address = direct ? i_next_word : pushes || ascends ? base : o_sum;
    assign o_moves_stack = pushes || pops;
    assign o_moves_pointer = (ascends || descends) && i_first != rom;
    assign o_moves_bank = o_moves_pointer && rom && op[1] && i_pair[15] && !o_sum[15];
endmodule

`default_nettype wire
